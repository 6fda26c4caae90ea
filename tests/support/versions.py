"""Small documents that come in versions."""

from support.pdfs import html_pdf


def page(title, opening, **sections):
    body = (
        f"<h2>{n}. {name.replace('_', ' ')}</h2><p>{text}</p>" for n, (name, text) in enumerate(sections.items(), 1)
    )
    return f"<h1>{title}</h1><p>{opening}</p>{''.join(body)}"


def hire(path, opening="Dated 5 May 2023.", hirer="Tarn Bakery", fee=300, abroad="may take the van abroad for a week"):
    return html_pdf(
        path,
        page(
            "Van Hire Agreement",
            opening,
            Parties=f"This agreement is between Fennick Motors (the Owner) and {hirer} (the Hirer).",
            Fee=f"The Hirer shall pay a hire fee of {fee} euros a month.",
            Fuel="The Hirer shall return the van with a full tank of diesel.",
            Travel=f"The Hirer {abroad}.",
            Servicing="The Owner shall service the van every 6 months at its own garage.",
        ),
    )


def leave(path, opening, days, title="Leave Policy"):
    return html_pdf(
        path,
        page(
            title,
            opening,
            Holiday=f"Staff get {days} days of paid holiday a year.",
            Sickness="A doctor's note is needed after 4 days of sickness.",
            Requests="Requests go to the line manager through the staff portal.",
        ),
    )


def sales(path, title, opening, revenue):
    return html_pdf(
        path,
        page(
            title,
            opening,
            Revenue=f"Revenue was {revenue} million euros.",
            Outlook="The board expects steady demand in the northern shops.",
        ),
    )
